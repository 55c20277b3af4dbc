import type { ToolTable } from './tool.js';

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
