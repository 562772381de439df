leto_add_tests(test_look WINDOW leto_look $<TARGET_NAME_IF_EXISTS:Qt6::DBus>)
