import { catalogue } from "../common/language.js";
import en from "./en.js";
import ptBR from "./pt-BR.js";

export const t = catalogue(en, ptBR);
