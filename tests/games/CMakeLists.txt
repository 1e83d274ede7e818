if(TARGET troupe_games)
    troupe_tests(games LINKS troupe_games)
    target_compile_definitions(games_tests PRIVATE TROUPE_TEST_CACHE="${CMAKE_CURRENT_BINARY_DIR}/cache")
endif()
