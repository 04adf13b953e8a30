from boostviz.ui.data.page import data_page
from boostviz.ui.frame import show_page

show_page("Data", data_page)
