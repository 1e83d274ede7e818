find_package(fmt REQUIRED)
find_package(tomlplusplus REQUIRED)

troupe_module(scenario GROUP plugins
    USES core nav motion sense query combat brain society nodes world level bake collision exchange script
    LINKS fmt::fmt tomlplusplus::tomlplusplus)
