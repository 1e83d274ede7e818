troupe_module(collision GROUP plugins USES core LINKS Embree::Embree)
