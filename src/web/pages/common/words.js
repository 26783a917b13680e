// The words of the parts that several pages show.

import { catalogue } from "./language.js";

export const common = catalogue(
  {
    unreachable: "The server does not answer. Check your connection, and try again.",
    barred: (/** @type {number} */ status) =>
      `The school's network refused that (HTTP ${status}). Try a shorter or plainer text, or ask for help.`,
    loading: "Loading…",
    cancel: "Cancel",
    question: "Question",
    student: "Student",
    tutor: "Tutor",
    turn: "Turn",
    noMessages: "No message yet.",
    analyst: "Analyst:",
    aiProbability: "AI probability",
    version: "Version",
    kinds: { question: "Research question", method: "Method", literature: "Literature", article: "Article" },
  },
  {
    unreachable: "O servidor não responde. Verifique sua conexão e tente de novo.",
    barred: (status) =>
      `A rede da escola recusou isso (HTTP ${status}). Tente um texto mais curto ou mais simples, ou peça ajuda.`,
    loading: "Carregando…",
    cancel: "Cancelar",
    question: "Pergunta",
    student: "Estudante",
    tutor: "Tutor",
    turn: "Turno",
    noMessages: "Ainda não há mensagens.",
    analyst: "Analista:",
    aiProbability: "probabilidade de IA",
    version: "Versão",
    kinds: { question: "Questão de pesquisa", method: "Método", literature: "Literatura", article: "Artigo" },
  },
);
