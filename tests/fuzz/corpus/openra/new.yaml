^T:
	Defaults:
		Filename: a.shp
		Offset: 1, 2, 3
	die:
a:
	Inherits@x: ^T
	-die:
	run:
		Length: 2
		Facings: -4
		Transpose: true
		Reverses: true
	mix:
		Length: *
		Combine:
			0:
				Filename: b.shp
				Frames: 1, 0
				Length: 2
				FlipX: true
	snow:
		TilesetFilenames:
			SNOW: a.sno
%%
000100
%%
a:
  p:
    FilenamePattern: p{0:D2}.png
      Count: 2
    ZOffset: 1
