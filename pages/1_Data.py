from boostviz.ui.data import data_page
from boostviz.ui.frame import show_rows_page

show_rows_page("data", data_page)
