from boostviz.ui.frame import show_page

show_page("Step by step", lambda current: None)
