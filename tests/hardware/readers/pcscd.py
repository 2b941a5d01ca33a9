"""A stand-in for `smartcard.scard`, with pcsc-lite's own numbers."""

READER = "ACS ACR122U PICC Interface 00 00"
STICKER_ATR = bytes.fromhex("3B8F8001804F0CA0000003060300030000000068")
BANK_CARD_ATR = bytes.fromhex("3B888001000000000000000009")


class Pcscd:
    SCARD_S_SUCCESS, SCARD_SCOPE_SYSTEM, SCARD_SHARE_SHARED, SCARD_LEAVE_CARD = 0, 2, 2, 0
    SCARD_PROTOCOL_T0, SCARD_PROTOCOL_T1 = 1, 2
    SCARD_STATE_UNAWARE, SCARD_STATE_CHANGED, SCARD_STATE_UNKNOWN = 0, 2, 4
    SCARD_STATE_UNAVAILABLE, SCARD_STATE_EMPTY, SCARD_STATE_PRESENT = 8, 0x10, 0x20
    SCARD_E_UNKNOWN_READER, SCARD_E_TIMEOUT = 0x80100009, 0x8010000A
    SCARD_E_SHARING_VIOLATION, SCARD_E_NO_SMARTCARD = 0x8010000B, 0x8010000C
    SCARD_E_READER_UNAVAILABLE, SCARD_E_NO_SERVICE = 0x80100017, 0x8010001D
    SCARD_E_NO_READERS_AVAILABLE, SCARD_W_SECURITY_VIOLATION = 0x8010002E, 0x8010006A

    def __init__(self, clock):
        self.clock, self.plugged_in, self.result = clock, True, 0
        self.cards, self.changes, self.asked, self.contexts = [], 0, 0, 0

    def place(self, uid, sak=0):
        self.cards.append(card := (bytes.fromhex(uid), BANK_CARD_ATR if sak else STICKER_ATR))
        self.changes += len(self.cards) == 1
        return card

    def lift(self, card):
        self.changes += self.cards.index(card) == 0
        self.cards.remove(card)

    def SCardEstablishContext(self, scope):
        self.contexts += not self.result
        return self.result, 1

    def SCardReleaseContext(self, context):
        self.contexts -= 1

    def SCardGetErrorMessage(self, result):
        return "Service not available."

    def SCardListReaders(self, context, groups):
        if self.plugged_in:
            return self.result, [READER]
        return self.SCARD_E_NO_READERS_AVAILABLE, []

    def SCardGetStatusChange(self, context, timeout, states):
        ((_, known),) = states
        state = self.changes << 16 | (0x20 if self.cards else 0x10) if self.plugged_in else 4
        atr = list(self.cards[0][1]) if self.cards else []
        if state != known or self.result:
            return self.result, [(READER, state | self.SCARD_STATE_CHANGED, atr)]
        self.clock.sleep(timeout / 1000)
        return self.SCARD_E_TIMEOUT, [(READER, state, atr)]

    def SCardConnect(self, context, reader, share, protocols):
        return 0 if self.cards else self.SCARD_E_NO_SMARTCARD, 1, 2

    def SCardTransmit(self, card, protocol, command):
        assert command == [0xFF, 0xCA, 0, 0, 0]
        self.asked += 1
        self.clock.sleep(0.01)
        return 0, [*self.cards[0][0], 0x90, 0] if self.cards[0][0] else [0x63, 0]

    def SCardDisconnect(self, card, how):
        return 0
