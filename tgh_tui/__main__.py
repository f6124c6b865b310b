from tgh_tui.main import main

main()
