from boostviz.ui.frame import show_page

show_page("Lessons", lambda current: None)
