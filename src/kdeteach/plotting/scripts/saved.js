// The script of a figure or a report that was saved as one file.
import { mountFiguresOnPage } from "./page.js";

mountFiguresOnPage();
