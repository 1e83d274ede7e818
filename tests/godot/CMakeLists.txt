if(NOT TARGET troupe_godot OR TROUPE_SANITIZE)
    return()
endif()

function(godot_test name)
    add_test(NAME godot.${name} COMMAND ${ARGN} --path "$<TARGET_FILE_DIR:troupe_godot>/../..")
    set_tests_properties(godot.${name} PROPERTIES
        ENVIRONMENT "LANG=en_US.UTF-8;XDG_DATA_HOME=${CMAKE_CURRENT_BINARY_DIR};XDG_CONFIG_HOME=${CMAKE_CURRENT_BINARY_DIR}"
        FAIL_REGULAR_EXPRESSION "SCRIPT ERROR|FAILED|ERROR: call:" TIMEOUT 120)
endfunction()

find_program(GODOT_SERVER godot3-server REQUIRED)
godot_test(AGuardLosesAnIntruderBehindAPhysicsBodyAndFindsItAgain
    "${GODOT_SERVER}" --fixed-fps 60 --script "${CMAKE_CURRENT_SOURCE_DIR}/yard_test.gd")

# Only the editor's build has GDScript's warnings, and it needs a display.
find_program(GODOT_EDITOR godot3 REQUIRED)
find_program(XVFB_RUN xvfb-run REQUIRED)
godot_test(TheScriptsDrawNoWarning "${XVFB_RUN}" --auto-servernum "${GODOT_EDITOR}" --audio-driver Dummy --quit)
