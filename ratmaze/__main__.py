from ratmaze._cli import main

raise SystemExit(main())
