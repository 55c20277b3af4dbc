import type { ToolTable } from './tool.js';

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
