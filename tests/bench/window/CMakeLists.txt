leto_add_benchmarks(bench_window leto_client Qt6::Gui)
