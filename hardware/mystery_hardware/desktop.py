"""A window that can be given any size, or fill the screen."""

import pygame

# With a title bar and a task bar, this still fits a screen of 1366 by 768.
SIZE, SMALLEST = (1280, 660), (880, 520)
_AROUND = (16, 100)


class Desktop:
    def __init__(self, size: tuple[int, int] = SIZE, icon: pygame.Surface | None = None) -> None:
        if icon:
            pygame.display.set_icon(icon)
        pygame.display.set_caption("Mystery Table")
        # A table is looked at for minutes with no key pressed.
        pygame.display.set_allow_screensaver(False)
        self.full, self.quit_asked = False, False
        # This is set when somebody wants to go back to the first question.
        self.asks_again = False
        self.resize(size)

    def resize(self, size: tuple[int, int]) -> None:
        """Takes as much of this size as the screen has room for."""
        screen = pygame.display.get_desktop_sizes()[0]
        self._size = [min(size[n], screen[n] - _AROUND[n]) for n in (0, 1)]
        self.reopen()

    @property
    def surface(self) -> pygame.Surface:
        return pygame.display.get_surface() or self.reopen()

    def reopen(self) -> pygame.Surface:
        if self.full:
            return pygame.display.set_mode(pygame.display.get_desktop_sizes()[0], pygame.FULLSCREEN)
        size = [max(pair) for pair in zip(self._size, SMALLEST, strict=True)]
        return pygame.display.set_mode(size, pygame.RESIZABLE)

    def toggle_full(self) -> None:
        if not self.full:
            self._size = list(self.surface.get_size())
        self.full = not self.full
        self.reopen()

    def events(self) -> list[pygame.Event]:
        """Returns the new events, having acted on those that concern the window itself."""
        events = pygame.event.get()
        for event in events:
            key = event.key if event.type == pygame.KEYDOWN else None
            self.quit_asked |= event.type == pygame.QUIT
            if key == pygame.K_F11 or (key == pygame.K_ESCAPE and self.full):
                self.toggle_full()
        return events

    @property
    def area(self) -> pygame.Rect:
        """Returns the room to lay out in. A window that is dragged smaller than this is cropped."""
        size = (max(pair) for pair in zip(self.surface.get_size(), SMALLEST, strict=True))
        return pygame.Rect(0, 0, *size)


def click_in(event: pygame.Event) -> tuple[int, int] | None:
    is_click = event.type == pygame.MOUSEBUTTONDOWN and event.button == pygame.BUTTON_LEFT
    return event.pos if is_click else None
