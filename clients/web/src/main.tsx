import "./ui/base.css";
import "./ui/frames.css";
import { render } from "preact";
import { App } from "./app/App";
import { openLine } from "./net/line";

openLine();
render(<App />, document.getElementById("app") ?? document.body);
