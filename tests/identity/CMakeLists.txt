add_test(NAME identity.prepare COMMAND ${PROJECT_SOURCE_DIR}/tests/interop/prepare.sh oidc-provider)
set_tests_properties(identity.prepare PROPERTIES FIXTURES_SETUP oidc_provider)

leto_add_server_scripts(identity)
set_tests_properties(identity.oidc PROPERTIES FIXTURES_REQUIRED oidc_provider)
