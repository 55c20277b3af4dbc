import { END_TO_END, type ToolTable } from './tool.js';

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

const goFramework = (
  label: string,
  module: string,
): NonNullable<ToolTable['framework']>[string] => ({
  label,
  packages: `${module} ${module}/v*`,
  imports: module,
  platform: 'backend',
});

export const go: ToolTable = {
  framework: {
    gin: goFramework('Gin', 'github.com/gin-gonic/gin'),
    echo: goFramework('Echo', 'github.com/labstack/echo'),
    fiber: goFramework('Fiber', 'github.com/gofiber/fiber'),
    chi: goFramework('chi', 'github.com/go-chi/chi'),
    beego: goFramework('Beego', 'github.com/beego/beego'),
    buffalo: goFramework('Buffalo', 'github.com/gobuffalo/buffalo'),
    iris: goFramework('Iris', 'github.com/kataras/iris'),
    revel: goFramework('Revel', 'github.com/revel/revel'),
    goframe: goFramework('GoFrame', 'github.com/gogf/gf'),
    'go-zero': goFramework('go-zero', 'github.com/zeromicro/go-zero'),
    kratos: goFramework('Kratos', 'github.com/go-kratos/kratos'),
    hertz: goFramework('Hertz', 'github.com/cloudwego/hertz'),
    'go-kit': goFramework('Go kit', 'github.com/go-kit/kit'),
    'gorilla/mux': goFramework('gorilla/mux', 'github.com/gorilla/mux'),
    httprouter: goFramework('httprouter', 'github.com/julienschmidt/httprouter'),
    wails: { ...goFramework('Wails', 'github.com/wailsapp/wails'), platform: 'desktop' },
    fyne: { ...goFramework('Fyne', 'fyne.io/fyne'), platform: 'desktop' },
  },
  buildTool: {
    go: { label: 'go build', builtIn: true, commands: 'go build', run: 'go build ./...' },
  },
  testFramework: {
    'go test': {
      builtIn: true,
      commands: 'go test, gotestsum',
      imports: 'testing',
      run: 'go test ./...',
      runOne: 'go test ./<package> -run <Name>',
    },
    ginkgo: {
      label: 'Ginkgo',
      commands: 'ginkgo',
      imports: 'github.com/onsi/ginkgo',
      weight: 2,
      run: 'go test ./...',
    },
  },
  linter: {
    'golangci-lint': {
      files: '.golangci.*',
      commands: 'golangci-lint, golangci-lint-action',
      run: 'golangci-lint run',
    },
    staticcheck: {
      label: 'Staticcheck',
      files: 'staticcheck.conf',
      commands: 'staticcheck, staticcheck-action',
      weight: 0.1,
      run: 'staticcheck ./...',
    },
    revive: {
      files: 'revive.toml .revive.toml',
      commands: 'revive',
      weight: 0.1,
      run: 'revive ./...',
    },
    golint: { commands: 'golint', weight: 0.05 },
    'go vet': { commands: 'go vet', weight: 0.01, run: 'go vet ./...' },
  },
  formatter: {
    gofumpt: {
      packages: 'mvdan.cc/gofumpt',
      commands: 'gofumpt',
      supersedes: 'gofmt',
      run: 'gofumpt -w .',
    },
    gofmt: { builtIn: true, commands: 'gofmt, go fmt', run: 'gofmt -w .' },
    goimports: { commands: 'goimports', weight: 0.02 },
  },
  packageManager: { 'go modules': { label: 'Go modules', builtIn: true, run: 'go mod download' } },
};

const MAVEN = { label: 'Maven', files: 'pom.xml' };
const GRADLE = {
  label: 'Gradle',
  files: 'build.gradle build.gradle.kts settings.gradle settings.gradle.kts',
};

export const maven: ToolTable = {
  framework: {
    'spring-boot': {
      label: 'Spring Boot',
      packages: 'org.springframework.boot:*',
      imports: 'org.springframework',
      supersedes: 'spring jakarta-ee',
      platform: 'backend',
    },
    quarkus: {
      label: 'Quarkus',
      packages: 'io.quarkus:* io.quarkus.platform:*',
      imports: 'io.quarkus jakarta javax',
      supersedes: 'jakarta-ee vert.x',
      platform: 'backend',
    },
    micronaut: {
      label: 'Micronaut',
      packages: 'io.micronaut*',
      imports: 'io.micronaut',
      supersedes: 'jakarta-ee',
      platform: 'backend',
    },
    dropwizard: {
      label: 'Dropwizard',
      packages: 'io.dropwizard:*',
      imports: 'io.dropwizard',
      supersedes: 'jakarta-ee',
      platform: 'backend',
    },
    helidon: {
      label: 'Helidon',
      packages: 'io.helidon*',
      imports: 'io.helidon',
      supersedes: 'jakarta-ee',
      platform: 'backend',
    },
    spring: {
      label: 'Spring',
      packages: 'org.springframework:spring-web* org.springframework:spring-context',
      imports: 'org.springframework',
      supersedes: 'jakarta-ee',
      platform: 'backend',
    },
    'vert.x': { label: 'Vert.x', packages: 'io.vertx:*', imports: 'io.vertx', platform: 'backend' },
    javalin: {
      label: 'Javalin',
      packages: 'io.javalin:*',
      imports: 'io.javalin',
      platform: 'backend',
    },
    struts: {
      label: 'Struts',
      packages: 'org.apache.struts:*',
      imports: 'org.apache.struts2',
      platform: 'backend',
    },
    'jakarta-ee': {
      label: 'Jakarta EE',
      packages: 'jakarta.platform:* javax:javaee-*',
      imports: 'jakarta javax',
      platform: 'backend',
    },
    android: {
      label: 'Android',
      packages: 'com.android.application:* com.android.library:*',
      files: 'src/main/AndroidManifest.xml',
      imports: 'android androidx',
      platform: 'mobile',
    },
    javafx: { label: 'JavaFX', packages: 'org.openjfx*', imports: 'javafx', platform: 'desktop' },
  },
  buildTool: {
    maven: MAVEN,
    gradle: GRADLE,
    ant: { label: 'Ant', files: 'build.xml', weight: 0.5 },
  },
  testFramework: {
    junit: {
      label: 'JUnit',
      packages: 'org.junit* junit:junit *:spring-boot-starter-test *:quarkus-junit*',
      imports: 'org.junit junit.framework',
    },
    testng: { label: 'TestNG', packages: 'org.testng:*', imports: 'org.testng' },
    spock: { label: 'Spock', packages: 'org.spockframework:*' },
    cucumber: { label: 'Cucumber', packages: 'io.cucumber:*', weight: END_TO_END },
  },
  linter: {
    checkstyle: {
      label: 'Checkstyle',
      packages: '*:maven-checkstyle-plugin checkstyle:plugin',
      files: 'checkstyle.xml config/checkstyle/*.xml',
    },
    pmd: { label: 'PMD', packages: '*:maven-pmd-plugin pmd:plugin', weight: 0.9 },
    spotbugs: {
      label: 'SpotBugs',
      packages: '*:spotbugs-maven-plugin com.github.spotbugs:plugin',
      weight: 0.9,
    },
    'error prone': {
      label: 'Error Prone',
      packages: 'net.ltgt.errorprone:* *:error_prone_core',
      weight: 0.8,
    },
  },
  formatter: {
    spotless: { label: 'Spotless', packages: 'com.diffplug.spotless:*' },
    'spring-javaformat': { label: 'Spring Java Format', packages: 'io.spring.javaformat:*' },
    'google-java-format': {
      packages: '*:fmt-maven-plugin *google-java-format* *googlejavaformat*',
      commands: 'google-java-format',
    },
    'palantir-java-format': { packages: 'com.palantir.java-format:*' },
    'eclipse formatter': { label: 'Eclipse formatter', packages: '*:formatter-maven-plugin' },
    prettier: { label: 'Prettier', packages: '*:prettier-maven-plugin' },
  },
  packageManager: { maven: MAVEN, gradle: GRADLE },
};

const DOTNET_TEST = { run: 'dotnet test', runOne: 'dotnet test --filter <Name>' };

export const nuget: ToolTable = {
  framework: {
    'asp.net core': {
      label: 'ASP.NET Core',
      packages: 'Microsoft.NET.Sdk.Web Microsoft.AspNetCore.App Microsoft.AspNetCore.Mvc',
      imports: 'Microsoft.AspNetCore',
      supersedes: 'blazor',
      platform: 'backend',
    },
    blazor: {
      label: 'Blazor',
      packages: 'Microsoft.NET.Sdk.BlazorWebAssembly',
      imports: 'Microsoft.AspNetCore.Components',
      platform: 'frontend',
    },
    'asp.net': {
      label: 'ASP.NET',
      packages: 'Microsoft.AspNet.Mvc Microsoft.AspNet.WebApi System.Web.Mvc',
      imports: 'System.Web',
      platform: 'backend',
    },
    'azure functions': {
      label: 'Azure Functions',
      packages: 'Microsoft.Azure.Functions.Worker Microsoft.NET.Sdk.Functions',
      platform: 'backend',
    },
    maui: { label: '.NET MAUI', packages: 'UseMaui', platform: 'mobile' },
    xamarin: { label: 'Xamarin', packages: 'Xamarin.Forms', platform: 'mobile' },
    avalonia: { label: 'Avalonia', packages: 'Avalonia', platform: 'desktop' },
    winui: { label: 'WinUI', packages: 'UseWinUI', platform: 'desktop' },
    wpf: {
      label: 'WPF',
      packages: 'UseWPF PresentationFramework',
      supersedes: 'winforms',
      platform: 'desktop',
    },
    winforms: {
      label: 'Windows Forms',
      packages: 'UseWindowsForms System.Windows.Forms',
      platform: 'desktop',
    },
  },
  buildTool: { dotnet: { builtIn: true, commands: 'dotnet build', run: 'dotnet build' } },
  testFramework: {
    xunit: {
      label: 'xUnit',
      packages: 'xunit xunit.v3* xunit.core',
      imports: 'Xunit',
      ...DOTNET_TEST,
    },
    nunit: { label: 'NUnit', packages: 'NUnit', imports: 'NUnit.Framework', ...DOTNET_TEST },
    mstest: {
      label: 'MSTest',
      packages: 'MSTest MSTest.TestFramework MSTest.Sdk',
      imports: 'Microsoft.VisualStudio.TestTools',
      ...DOTNET_TEST,
    },
    tunit: { label: 'TUnit', packages: 'TUnit', imports: 'TUnit', run: 'dotnet test' },
  },
  linter: {
    stylecop: { label: 'StyleCop', packages: 'StyleCop.Analyzers', files: 'stylecop.json' },
    roslynator: { label: 'Roslynator', packages: 'Roslynator.*' },
    sonaranalyzer: { label: 'SonarAnalyzer', packages: 'SonarAnalyzer.CSharp' },
    'roslyn analyzers': {
      label: 'Roslyn analyzers',
      packages: 'Microsoft.CodeAnalysis.NetAnalyzers Meziantou.Analyzer',
      weight: 0.5,
    },
  },
  formatter: {
    csharpier: {
      label: 'CSharpier',
      packages: 'csharpier CSharpier.MsBuild',
      files: '.csharpierrc*',
      commands: 'dotnet csharpier, csharpier',
      run: 'dotnet csharpier format .',
    },
    'dotnet format': { commands: 'dotnet format, dotnet-format', run: 'dotnet format' },
  },
  packageManager: {
    paket: { label: 'Paket', files: 'paket.lock', run: 'dotnet paket restore' },
    nuget: { label: 'NuGet', builtIn: true, run: 'dotnet restore' },
  },
};
