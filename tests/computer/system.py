"""A stand-in for `subprocess.run` that answers as the system's tools do."""

from contextlib import nullcontext
from subprocess import CompletedProcess

from ifaddr import IP, Adapter
from jeepney import Message, new_method_return

PASSWORD, KEY = "Zoinks & 4", "802-11-wireless-security.psk"
IN_REACH = (
    "40:WPA2:Café: upstairs\n90:WPA2:Café: upstairs\n70::Open\n60:WPA2 802.1X:Office\n50:WPA2:\n"
)


class System:
    def __init__(self):
        self.profiles, self.active, self.zone = {}, "", None
        self.in_reach, self.password, self.complaint = IN_REACH, PASSWORD, ""
        self.has_firewall, self.radio, self.commands = True, "", []

    def bus(self, _):
        return nullcontext(self)

    def send_and_get_reply(self, call, timeout):
        """NetworkManager's AddConnection. The call goes through D-Bus's own encoding."""
        [sections] = Message.from_buffer(call.serialise(serial=1)).body
        profile = {
            f"{section}.{key}": value
            for section, settings in sections.items()
            for key, (_, value) in settings.items()
        }
        self.profiles[profile["connection.id"]] = profile
        return new_method_return(call)

    def __call__(self, command, **_):
        words = list(command[1:])
        self.commands.append(" ".join(command))
        if command[0] == "systemctl":
            return CompletedProcess(command, "is-active" in words and not self.has_firewall, "", "")
        if command[0] == "iw":
            return CompletedProcess(command, 0, self.radio, "")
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
        address = "10.42.0.1" if self._is_hotspot(self.active) else "192.168.1.20"
        return [Adapter("wlan0", "wlan0", [IP(address, 24, "wlan0")])] if self.active else []

    def _nmcli(self, words, options):
        match words:
            case ["device", "status"]:
                state = "connected" if self.active else "disconnected"
                return (
                    f"wifi:{state}:{self.active}\nethernet:unavailable:\nwifi-p2p:disconnected:\n"
                )
            case ["device", "wifi", "list", *_]:
                return "" if self._is_hotspot(self.active) else self.in_reach
            case ["connection", "show"]:
                return "".join(f"{name}\n" for name in self.profiles)
            case ["connection", "show", "id", name]:
                return self.profiles[name][options["--get-values"]].decode() + "\n"
            case ["connection", "modify", "id", name, "connection.id", new, *pairs]:
                changes = dict(zip(pairs[::2], pairs[1::2], strict=True))
                self.profiles[new] = self.profiles.pop(name) | changes
                self.active = new if self.active == name else self.active
            case ["connection", "up", "id", name]:
                self.active = ""
                if self.complaint:
                    raise LookupError(self.complaint)
                key = self.profiles[name].get(KEY, self.password)
                if key != self.password and not self._is_hotspot(name):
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
