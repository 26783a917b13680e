// The words of the parts that several pages show.

import { catalogue } from "./language.js";

export const common = catalogue(
  {
    unreachable: "The server does not answer. Check your connection, and try again.",
    barred: (/** @type {number} */ status) =>
      `The school's network refused that (HTTP ${status}). Try a shorter or plainer text, or ask for help.`,
    loading: "Loading…",
    cancel: "Cancel",
    signOut: "Sign out",
    signOutLoses: "This browser keeps no drafts, so what you have typed will be lost.",
    keepsNoDraft: "This browser keeps no drafts. Copy your text before you leave the page or take a break.",
    endings: {
      signedOut: "You have signed out",
      idle: "You were signed out, because the page was not in use",
      ended: "You are no longer signed in",
      returning: "Returning to Moodle…",
    },
    openAgain: "To go on, open the activity again from your course.",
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
    signOut: "Sair",
    signOutLoses: "Este navegador não guarda rascunhos, então o que você digitou será perdido.",
    keepsNoDraft:
      "Este navegador não guarda rascunhos. Copie seu texto antes de sair da página ou fazer uma pausa.",
    endings: {
      signedOut: "Você saiu",
      idle: "Seu acesso terminou, porque a página ficou sem uso",
      ended: "Seu acesso terminou",
      returning: "Voltando ao Moodle…",
    },
    openAgain: "Para continuar, abra a atividade de novo pelo seu curso.",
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
