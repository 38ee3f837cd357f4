from ratmaze.cli import main

raise SystemExit(main())
