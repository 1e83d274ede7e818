if(NOT TARGET troupe_commands)
    return()
endif()

troupe_tests(workbench LINKS troupe_commands test_json)
target_compile_definitions(workbench_tests PRIVATE TROUPE_ROOT="${PROJECT_SOURCE_DIR}")
