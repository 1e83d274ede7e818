if(TARGET troupe_games)
    troupe_tests(games LINKS troupe_games)
endif()
