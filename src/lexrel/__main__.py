from lexrel.cli.main import main

main()
