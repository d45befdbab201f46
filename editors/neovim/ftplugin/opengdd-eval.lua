require("opengdd.view").set_up({ e = "eval", gA = "answer" })
