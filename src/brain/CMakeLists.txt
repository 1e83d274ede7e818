find_package(fmt REQUIRED)
find_package(pugixml REQUIRED)

troupe_module(brain GROUP faculties USES core LINKS fmt::fmt pugixml::pugixml)
