from boostviz.ui.frame import show_page

show_page("Data", lambda current: None)
