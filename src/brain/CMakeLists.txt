troupe_module(brain GROUP faculties USES core LINKS fmt::fmt pugixml::pugixml)
