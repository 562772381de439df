leto_add_tests(shell_tests WINDOW leto_test_driver)
add_dependencies(shell_tests leto letoctl)
