troupe_tests(limits LINKS troupe::scenario)
target_compile_definitions(limits_tests PRIVATE TROUPE_ROOT="${PROJECT_SOURCE_DIR}")
