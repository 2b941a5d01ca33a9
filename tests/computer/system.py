"""A stand-in for `subprocess.run` that answers as nmcli and timedatectl do."""

from subprocess import CompletedProcess

from ifaddr import IP, Adapter

PASSWORD = "Zoinks & 4"
IN_REACH = (
    "40:WPA2:Café: upstairs\n90:WPA2:Café: upstairs\n70::Open\n60:WPA2 802.1X:Office\n50:WPA2:\n"
)


class System:
    def __init__(self):
        self.profiles, self.active, self.zone = {}, "", None

    def __call__(self, command, **_):
        words = list(command[1:])
        if command[0] == "timedatectl":
            self.zone = words[-1]
            return CompletedProcess(command, 0, "", "")
        options = {}
        while words[0].startswith("--"):
            options[words[0]] = words[1]
            words = words[2:]
        try:
            return CompletedProcess(command, 0, self._nmcli(words, options) or "", "")
        except LookupError as error:
            return CompletedProcess(command, 4, "", f"Error: {error}")

    def adapters(self):
        address = self.profiles.get(self.active, {}).get("ipv4.addresses", "192.168.1.20/24")
        return [Adapter("wlan0", "wlan0", [IP(address[:-3], 24, "wlan0")])] if self.active else []

    def _nmcli(self, words, options):
        match words:
            case ["device", "status"]:
                state = "connected" if self.active else "disconnected"
                return (
                    f"wifi:{state}:{self.active}\nethernet:unavailable:\nwifi-p2p:disconnected:\n"
                )
            case ["device", "wifi", "list", *_]:
                return "" if self._is_hotspot(self.active) else IN_REACH
            case ["connection", "show"]:
                return "".join(f"{name}\n" for name in self.profiles)
            case ["connection", "show", "id", name]:
                return self.profiles[name][options["--get-values"].rpartition(".")[2]] + "\n"
            case ["connection", "add", *pairs]:
                profile = dict(zip(pairs[::2], pairs[1::2], strict=True))
                self.profiles[profile["con-name"]] = profile
            case ["connection", "modify", "id", name, "connection.id", new, *pairs]:
                changes = dict(zip(pairs[::2], pairs[1::2], strict=True))
                self.profiles[new] = self.profiles.pop(name) | changes
                self.active = new if self.active == name else self.active
            case ["connection", "up", "id", name]:
                self.active = ""
                key = self.profiles[name].get("wifi-sec.psk", PASSWORD)
                if key != PASSWORD and not self._is_hotspot(name):
                    raise LookupError("Secrets were required, but not provided")
                self.active = name
            case ["connection", "down" | "delete" as action, "id", name]:
                self.active = "" if self.active == name else self.active
                if action == "delete":
                    del self.profiles[name]
            case _:
                assert words == ["radio", "wifi", "on"]
        return None

    def _is_hotspot(self, name):
        return self.profiles.get(name, {}).get("802-11-wireless.mode") == "ap"
