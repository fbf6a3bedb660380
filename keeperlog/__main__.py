from keeperlog.cli.main import main

raise SystemExit(main())
