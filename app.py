import streamlit as st
from starlette.middleware import Middleware

if __name__ == "__main__":  # a visitor opens the first page
    from boostviz.ui.explore import explore
    from boostviz.ui.frame import show_page

    show_page("explore", explore)
else:  # the server starts
    from boostviz.ui.origin import refuse_foreign_origins

    app = st.App(__file__, middleware=[Middleware(refuse_foreign_origins)])
