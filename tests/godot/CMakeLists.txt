if(NOT TARGET troupe_godot OR TROUPE_SANITIZE)
    return()
endif()

# The project takes GDScript's warnings as errors.
find_program(GODOT_SERVER godot3-server REQUIRED)
set(name godot.AGuardLosesAnIntruderBehindAPhysicsBodyAndFindsItAgain)
add_test(NAME ${name} COMMAND "${GODOT_SERVER}" --fixed-fps 60 --script "${CMAKE_CURRENT_SOURCE_DIR}/yard_test.gd"
    --path "$<TARGET_FILE_DIR:troupe_godot>/../..")
set_tests_properties(${name} PROPERTIES
    ENVIRONMENT "LANG=en_US.UTF-8;XDG_DATA_HOME=${CMAKE_CURRENT_BINARY_DIR};XDG_CONFIG_HOME=${CMAKE_CURRENT_BINARY_DIR}"
    FAIL_REGULAR_EXPRESSION "SCRIPT ERROR|FAILED|ERROR: call:" TIMEOUT 120)
