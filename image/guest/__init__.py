"""What runs inside the virtual machine. It finds these files in /mnt/guest."""
