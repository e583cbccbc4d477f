# Label the calls that a Ruby project's tests make. Run it in the project's folder:
#
#     ruby -Ilib -Itest label_ruby.rb FOLDER OUTPUT.jsonl TEST_FILE...
#
# Only calls from FOLDER are kept, and only where the line spells the method's name, or `new`, or `super`.
# A trace names the method that ran, and not the one that the code names. So a call that ran an override of another
# method in FOLDER is left out.

require "json"
require "set"

ROOT = "#{Dir.pwd}/".freeze
FOLDER = "#{ROOT}#{ARGV.shift}/".freeze
OUTPUT = File.expand_path(ARGV.shift)
LINES = Hash.new { |lines, path| lines[path] = File.readlines(path) }

def override?(owner, receiver_class, name)
  later = receiver_class.ancestors.drop_while { |ancestor| ancestor != owner }.drop(1)
  later.any? do |ancestor|
    next false unless ancestor.method_defined?(name, false) || ancestor.private_method_defined?(name, false)

    ancestor.instance_method(name).source_location&.first&.start_with?(FOLDER)
  end
end

def spelled?(site, name)
  word = name == :initialize ? "new" : Regexp.escape(name.to_s.delete_suffix("="))
  name.match?(/\A\w/) && LINES[site.path][site.lineno - 1].to_s.match?(/(?<![\w@:])(#{word}|super)(?![\w?!])/)
end

def class_of(receiver)
  Module === receiver ? receiver.singleton_class : Kernel.instance_method(:class).bind_call(receiver)
end

seen = Set.new
rows = Set.new
trace = TracePoint.new(:call) do |call|
  site = caller_locations(2, 1).first
  next unless site&.path&.start_with?(FOLDER) && seen.add?([site.path, site.lineno, call.path, call.lineno])

  name = call.method_id
  # An alias is a definition of its own, whose place the trace does not give.
  next unless name == call.callee_id && spelled?(site, name)

  is_own = call.path.start_with?(FOLDER) && LINES[call.path][call.lineno - 1].match?(/\bdef\b/)
  next if !is_own || override?(call.defined_class, class_of(call.self), name)

  definition = [call.path.delete_prefix(ROOT), call.lineno, name.to_s]
  rows << [site.path.delete_prefix(ROOT), site.lineno, name.to_s, definition]
end

# Minitest runs the tests on exit. This block is registered before that one, and so runs after it.
at_exit do
  trace.disable
  File.write(OUTPUT, rows.sort.map { |row| "#{JSON.generate(row)}\n" }.join)
end

trace.enable
ARGV.slice!(0..).each { |file| require File.expand_path(file) }
