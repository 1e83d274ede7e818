troupe_module(nodes GROUP world USES core nav motion sense query combat brain society)
