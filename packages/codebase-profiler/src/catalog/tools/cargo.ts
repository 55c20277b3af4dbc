import type { ToolTable } from './tool.js';

export const cargo: ToolTable = {
  framework: {
    loco: {
      label: 'Loco',
      packages: 'loco-rs',
      imports: 'loco_rs',
      supersedes: 'axum',
      platform: 'backend',
    },
    leptos: {
      label: 'Leptos',
      packages: 'leptos',
      imports: 'leptos',
      supersedes: 'axum actix-web',
      platform: 'fullstack',
    },
    tauri: {
      label: 'Tauri',
      packages: 'tauri',
      files: 'tauri.conf.json',
      imports: 'tauri',
      platform: 'desktop',
    },
    axum: { label: 'Axum', packages: 'axum', imports: 'axum', platform: 'backend' },
    'actix-web': {
      label: 'Actix Web',
      packages: 'actix-web',
      imports: 'actix_web',
      platform: 'backend',
    },
    rocket: { label: 'Rocket', packages: 'rocket', imports: 'rocket', platform: 'backend' },
    warp: { packages: 'warp', imports: 'warp', platform: 'backend' },
    poem: { label: 'Poem', packages: 'poem', imports: 'poem', platform: 'backend' },
    salvo: { label: 'Salvo', packages: 'salvo', imports: 'salvo', platform: 'backend' },
    tide: { label: 'Tide', packages: 'tide', imports: 'tide', platform: 'backend' },
    yew: { label: 'Yew', packages: 'yew', imports: 'yew', platform: 'frontend' },
    dioxus: { label: 'Dioxus', packages: 'dioxus', imports: 'dioxus', platform: 'frontend' },
    bevy: { label: 'Bevy', packages: 'bevy', imports: 'bevy', platform: 'desktop' },
    iced: { packages: 'iced', imports: 'iced', platform: 'desktop' },
    egui: { packages: 'eframe egui', imports: 'eframe egui', platform: 'desktop' },
  },
  buildTool: {
    cargo: { label: 'Cargo', builtIn: true, commands: 'cargo build', run: 'cargo build' },
  },
  testFramework: {
    'cargo test': {
      builtIn: true,
      commands: 'cargo test, cargo nextest',
      run: 'cargo test',
      runOne: 'cargo test <name>',
    },
  },
  linter: {
    clippy: {
      label: 'Clippy',
      files: 'clippy.toml .clippy.toml',
      sections: 'lints.clippy',
      commands: 'cargo clippy, clippy, clippy-check',
      run: 'cargo clippy',
    },
  },
  formatter: {
    rustfmt: {
      files: 'rustfmt.toml .rustfmt.toml',
      commands: 'cargo fmt, rustfmt',
      run: 'cargo fmt',
    },
  },
  packageManager: { cargo: { label: 'Cargo', builtIn: true } },
};
