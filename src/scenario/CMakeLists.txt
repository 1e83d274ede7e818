find_package(fmt REQUIRED)
find_package(tomlplusplus REQUIRED)

troupe_module(scenario GROUP plugins
    USES core nav sense brain nodes world level bake collision
    LINKS fmt::fmt tomlplusplus::tomlplusplus)
