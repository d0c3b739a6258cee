package main

// playCommands run the project's code.
type playCommands struct{}
