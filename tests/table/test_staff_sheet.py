from pypdfium2 import PdfDocument

from mystery_engine.phrase import Translator
from mystery_table.games.dooing.printing.booklet import cards_pdf
from mystery_table.printing.options import Options
from tests.examples import DECK


def test_the_printed_staff_sheet_follows_the_menu(party):
    pdf = PdfDocument(cards_pdf(DECK, {}, Options(only=("staff",)), Translator()))
    sheet = " ".join(pdf[0].get_textpage().get_text_bounded().split())
    menu = party.table.flow.staff_area.menu(party.table.scene).view()
    places = [sheet.index(Translator()(item.text)) for item in menu.items]
    assert places == sorted(places)
