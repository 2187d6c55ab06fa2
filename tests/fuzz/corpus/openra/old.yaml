a:
	stand:
		Start: 0
		Facings: 8
	run: b # old
		Start: 8
		Length: *
		Tick: 80
%%
000030
