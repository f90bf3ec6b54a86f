"""`python -m underlay`, which is how `torchrun` and `accelerate launch` start the command."""

from underlay.cli import main

if __name__ == "__main__":
    main()
