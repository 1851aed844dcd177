//===- Chart.cpp - sysy-test chart: a run's speeds as a picture -----------===//
//
// One bar a program, growing from 1 on a logarithmic axis, so that twice as
// fast and half as fast are equally long.
//
//===----------------------------------------------------------------------===//

#include "SavedRun.h"
#include "SysY/Testing/Subcommand.h"
#include "SysY/Testing/Text.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FormatVariadic.h"

#include <cmath>

using namespace mlir;
using namespace mlir::sysy;
namespace cl = llvm::cl;
using llvm::formatv;

// Lengths in pixels.
constexpr int kPlotWidth = 520, kMargin = 20, kValueWidth = 70;
constexpr int kHeaderHeight = 96, kRowHeight = 22, kBarHeight = 14;
constexpr int kCharacterWidth = 7;

/// The axis ends at this power of two, or its inverse. A longer bar gets a
/// point.
constexpr double kMaxDoublings = 4;

constexpr StringLiteral kFaster = "#1f6feb", kSlower = "#d1570f";
constexpr StringLiteral kInk = "#1f2328", kMuted = "#656d76", kGrid = "#d8dee4";

namespace {

struct Bar {
  StringRef name, failure;
  double speed;
};

class Chart {
public:
  explicit Chart(std::vector<Bar> sortedBars);
  std::string draw(StringRef title, StringRef subtitle, StringRef caption);

private:
  double getX(double speed) const {
    return left + kPlotWidth * (std::clamp(std::log2(speed), low, high) - low) /
                      (high - low);
  }
  int getBottom() const { return kHeaderHeight + kRowHeight * bars.size(); }
  void drawText(double x, double y, StringRef anchor, StringRef colour,
                StringRef text, StringRef attributes = {});
  void drawAxis();
  void drawBar(const Bar &bar, int top);

  std::vector<Bar> bars;
  int left = kMargin;
  /// The ends of the axis, as powers of two.
  double low, high;
  std::string svg;
};

} // namespace

Chart::Chart(std::vector<Bar> sortedBars) : bars(std::move(sortedBars)) {
  for (const Bar &bar : bars)
    left = std::max<int>(left, 2 * kMargin + kCharacterWidth * bar.name.size());
  low = std::clamp(std::floor(std::log2(bars.back().speed)), -kMaxDoublings,
                   -1.0);
  high =
      std::clamp(std::ceil(std::log2(bars.front().speed)), 1.0, kMaxDoublings);
}

void Chart::drawText(double x, double y, StringRef anchor, StringRef colour,
                     StringRef text, StringRef attributes) {
  svg += formatv(
      R"(<text x="{0:F1}" y="{1:F1}" text-anchor="{2}" fill="{3}"{4}>{5}</text>)"
      "\n",
      x, y, anchor, colour, attributes, escapeXML(text));
}

void Chart::drawAxis() {
  for (int power = low; power <= high; ++power) {
    double x = getX(std::exp2(power));
    svg += formatv(R"(<path d="M{0:F1} {1}V{2}" stroke="{3}"/>)"
                   "\n",
                   x, kHeaderHeight - 4, getBottom(), power ? kGrid : kMuted);
    drawText(
        x, kHeaderHeight - 10, "middle", kMuted,
        formatv("{0}{1}×", power < 0 ? "1/" : "", 1 << std::abs(power)).str());
  }
}

void Chart::drawBar(const Bar &bar, int top) {
  constexpr int kGap = 6;
  int baseline = top + kBarHeight - 3;
  drawText(left - kMargin / 2.0, baseline, "end", kInk, bar.name);
  double origin = getX(1), end = getX(bar.speed);
  if (!bar.failure.empty())
    return drawText(origin + kGap, baseline, "start", kSlower, bar.failure);

  double tip = end;
  if (std::abs(std::log2(bar.speed)) > kMaxDoublings)
    tip += bar.speed > 1 ? kGap : -kGap;
  svg += formatv(
      R"(<path d="M{0:F1} {1}H{2:F1}L{3:F1} {4}L{2:F1} {5}H{0:F1}Z" fill="{6}"/>)"
      "\n",
      origin, top, end, tip, top + kBarHeight / 2, top + kBarHeight,
      bar.speed >= 1 ? kFaster : kSlower);
  drawText(std::max(origin, tip) + kGap, baseline, "start", kInk,
           bar.speed < 100 ? formatv("{0:F2}", bar.speed).str()
                           : withCommas(std::llround(bar.speed)));
}

std::string Chart::draw(StringRef title, StringRef subtitle,
                        StringRef caption) {
  svg = formatv(
      R"(<svg xmlns="http://www.w3.org/2000/svg" width="{0}" height="{1}" )"
      R"(viewBox="0 0 {0} {1}" font-family="sans-serif" font-size="12">)"
      "\n<title>{2}</title>\n"
      R"(<rect width="100%" height="100%" fill="#fff"/>)"
      "\n",
      left + kPlotWidth + kValueWidth + kMargin, getBottom() + 2 * kMargin,
      escapeXML(title));
  drawText(kMargin, 32, "start", kInk, title,
           R"( font-size="15" font-weight="bold")");
  drawText(kMargin, 54, "start", kMuted, subtitle);
  drawText(kMargin, getBottom() + kMargin + 4, "start", kMuted, caption);
  drawAxis();
  for (auto [row, bar] : llvm::enumerate(bars))
    drawBar(bar, kHeaderHeight + kRowHeight * row + 4);
  return svg + "</svg>\n";
}

llvm::Expected<std::string> sysy::drawChart(const SavedRun &run,
                                            StringRef against) {
  ArrayRef<std::string> peers = ArrayRef(run.compilers).drop_front();
  size_t peer = llvm::find(peers, against) - peers.begin();
  if (!against.empty() && peer == peers.size())
    return makeError("the run has no peer '" + against + "'; it has " +
                     llvm::join(peers, ", "));
  std::vector<Bar> bars;
  std::vector<double> speeds;
  for (const ProgramFigures &program : run.programs) {
    const Measurement &ours = program.results.front();
    if (std::optional<double> speed =
            against.empty() ? getSpeedOverBest(program)
                            : getSpeed(ours, program.results[peer + 1])) {
      bars.push_back({program.name, ours.failure, *speed});
      speeds.push_back(*speed);
    }
  }
  if (bars.empty())
    return makeError("a chart needs a peer that ran one of the programs");
  llvm::stable_sort(
      bars, [](const Bar &a, const Bar &b) { return a.speed > b.speed; });

  std::string rival = against.str();
  if (against.empty())
    rival = (peers.size() > 1 ? "the best of " : "") + llvm::join(peers, ", ");
  Summary summary(speeds);
  return Chart(std::move(bars))
      .draw("Speed of " + run.compilers.front() + " over " + rival,
            formatv("Median {0:F2}, mean {1:F2}, worst {2:F2}", summary.median,
                    summary.mean, summary.worst)
                .str(),
            formatv("Modelled cycles, {0} core, {1}. The mean is geometric, "
                    "with each speed held within {2:F0}×.",
                    run.core, run.march, kSpeedCap)
                .str());
}

static llvm::Expected<int> chartRun();
Subcommand sysy::chartCommand("chart", "Draw a saved run as an SVG chart",
                              chartRun);

static cl::opt<std::string> runFile(cl::Positional, cl::Required,
                                    cl::sub(chartCommand),
                                    cl::desc("<run.json>"));
static cl::opt<std::string>
    outputFile("o", cl::sub(chartCommand), cl::init("-"),
               cl::value_desc("file"),
               cl::desc("Write here instead of standard output"));
static cl::opt<std::string> againstPeer(
    "against", cl::sub(chartCommand), cl::value_desc("peer"),
    cl::desc("Compare with this peer, not the best on each program"));

static llvm::Expected<int> chartRun() {
  llvm::Expected<SavedRun> run = SavedRun::read(runFile);
  if (!run)
    return run.takeError();
  llvm::Expected<std::string> svg = drawChart(*run, againstPeer);
  if (!svg)
    return svg.takeError();
  if (llvm::Error error = writeFile(outputFile, *svg))
    return error;
  return 0;
}
