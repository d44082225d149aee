"""The commands: arguments in, one library call, output. Libraries load only when a command runs."""
