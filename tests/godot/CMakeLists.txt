if(NOT TARGET troupe_godot)
    return()
endif()

find_program(GODOT_PROGRAM NAMES godot3-server godot3 REQUIRED)
add_test(NAME godot.AGuardLosesAnIntruderBehindAPhysicsBodyAndFindsItAgain
    COMMAND "${GODOT_PROGRAM}" --path "$<TARGET_FILE_DIR:troupe_godot>/../.." --fixed-fps 60
        --script "${CMAKE_CURRENT_SOURCE_DIR}/yard_test.gd")
set_tests_properties(godot.AGuardLosesAnIntruderBehindAPhysicsBodyAndFindsItAgain PROPERTIES
    ENVIRONMENT "LANG=en_US.UTF-8;XDG_DATA_HOME=${CMAKE_CURRENT_BINARY_DIR};XDG_CONFIG_HOME=${CMAKE_CURRENT_BINARY_DIR}"
    FAIL_REGULAR_EXPRESSION "SCRIPT ERROR|FAILED|ERROR: call:" TIMEOUT 120)
