from namignizer.cli import main

main(prog_name="namignizer")
