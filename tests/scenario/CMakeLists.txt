troupe_tests(scenario LINKS troupe::scenario)
target_compile_definitions(scenario_tests PRIVATE TROUPE_EXAMPLES="${PROJECT_SOURCE_DIR}/examples"
                                                  TROUPE_DOCS="${PROJECT_SOURCE_DIR}/docs")
