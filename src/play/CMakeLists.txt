troupe_module(play GROUP plugins USES core nav motion sense query combat brain society nodes world )
