from ratmaze.render.lettering import Lettering as Lettering
