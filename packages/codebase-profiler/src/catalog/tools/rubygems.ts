import { END_TO_END, GENERIC_BUILD_TOOLS, type ToolTable } from './tool.js';

const STANDARD = {
  label: 'Standard',
  packages: 'standard standard-rails standardrb',
  files: '.standard.yml',
  commands: 'standardrb',
};

export const rubygems: ToolTable = {
  framework: {
    rails: {
      label: 'Rails',
      packages: 'rails railties',
      files: 'config/application.rb bin/rails',
      imports: 'rails Rails ActiveRecord ActionController',
      supersedes: 'sinatra grape',
      platform: 'fullstack',
    },
    hanami: {
      label: 'Hanami',
      packages: 'hanami',
      files: 'config/app.rb',
      imports: 'hanami Hanami',
      platform: 'fullstack',
    },
    padrino: {
      label: 'Padrino',
      packages: 'padrino',
      imports: 'padrino Padrino',
      supersedes: 'sinatra',
      platform: 'backend',
    },
    sinatra: {
      label: 'Sinatra',
      packages: 'sinatra',
      imports: 'sinatra Sinatra',
      platform: 'backend',
    },
    grape: { label: 'Grape', packages: 'grape', imports: 'grape Grape', platform: 'backend' },
    roda: { label: 'Roda', packages: 'roda', imports: 'roda Roda', platform: 'backend' },
    jekyll: {
      label: 'Jekyll',
      packages: 'jekyll github-pages',
      files: '_config.yml',
      imports: 'jekyll Jekyll',
      platform: 'frontend',
    },
  },
  buildTool: {
    rake: { label: 'Rake', files: 'Rakefile' },
    rubygems: { label: 'RubyGems', files: '*.gemspec', weight: 0.5 },
    ...GENERIC_BUILD_TOOLS,
  },
  testFramework: {
    rspec: {
      label: 'RSpec',
      packages: 'rspec rspec-rails rspec-core',
      files: '.rspec spec/spec_helper.rb',
      commands: 'rspec',
      imports: 'rspec RSpec spec_helper rails_helper',
      run: 'rspec',
      runOne: 'rspec <file>:<line>',
    },
    'test-unit': { packages: 'test-unit', imports: 'test/unit', run: 'rake test', weight: 2 },
    minitest: {
      label: 'Minitest',
      packages: 'minitest minitest-*',
      files: 'test/test_helper.rb',
      commands: 'rails test',
      imports: 'minitest Minitest',
      run: 'rake test',
      runOne: 'ruby -Itest <file>',
    },
    cucumber: {
      label: 'Cucumber',
      packages: 'cucumber cucumber-rails',
      weight: END_TO_END,
      run: 'cucumber',
    },
  },
  linter: {
    standard: { ...STANDARD, weight: 1.5, run: 'standardrb' },
    rubocop: {
      label: 'RuboCop',
      packages: 'rubocop rubocop-*',
      files: '.rubocop.yml',
      commands: 'rubocop',
      run: 'rubocop',
    },
    reek: { label: 'Reek', packages: 'reek', weight: 0.2, run: 'reek' },
  },
  formatter: {
    standard: { ...STANDARD, run: 'standardrb --fix' },
    'syntax tree': {
      label: 'Syntax Tree',
      packages: 'syntax_tree',
      files: '.streerc',
      commands: 'stree',
    },
    rufo: { label: 'Rufo', packages: 'rufo', run: 'rufo .' },
    rubocop: {
      label: 'RuboCop',
      commands: 'rubocop -a, rubocop -A, rubocop --autocorrect, rubocop -x',
      weight: 0.5,
      run: 'rubocop -a',
    },
  },
  typeChecker: { sorbet: { packages: 'sorbet', commands: 'srb tc', run: 'srb tc' } },
  packageManager: {
    bundler: { label: 'Bundler', builtIn: true, run: 'bundle install', exec: 'bundle exec' },
  },
};
