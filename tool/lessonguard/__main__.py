from lessonguard.cli.main import main

main()
