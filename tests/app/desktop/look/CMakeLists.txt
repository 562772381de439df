leto_add_tests(test_look WINDOW leto_look Qt6::DBus)
