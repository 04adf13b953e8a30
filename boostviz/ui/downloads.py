def download_menu(current: object) -> None:
    pass
