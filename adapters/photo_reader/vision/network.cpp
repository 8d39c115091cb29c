#include "adapters/photo_reader/vision/network.hpp"

#include <mutex>
#include <stdexcept>

#include <opencv2/core.hpp>
#include <openvino/op/constant.hpp>
#include <openvino/runtime/core.hpp>

namespace adapters::photo {
namespace {

// Keeps only these entries of the last dimension of the layer's constant operand.
void keep_columns(ov::Node& layer, const std::vector<int>& columns) {
  const auto constant = ov::as_type_ptr<ov::op::v0::Constant>(layer.get_input_node_shared_ptr(1));
  if (!constant) throw std::runtime_error("the recogniser does not end in a linear layer");
  auto shape = constant->get_shape();
  const std::size_t width = shape.back();
  if (static_cast<std::size_t>(columns.back()) + 1 != width) {
    throw std::runtime_error("the dictionary does not belong to this recogniser");
  }
  const auto all = constant->cast_vector<float>();
  std::vector<float> kept;
  for (std::size_t row = 0; row < all.size(); row += width) {
    for (const int column : columns) kept.push_back(all[row + column]);
  }
  shape.back() = columns.size();
  layer.input(1).replace_source_output(
      std::make_shared<ov::op::v0::Constant>(ov::element::f32, shape, kept));
}

// The nearest node of this type, going up from `node` through first inputs.
ov::Node& layer_before(ov::Node& node, std::string_view type) {
  ov::Node* layer = &node;
  while (layer->get_type_name() != type) {
    if (layer->get_input_size() == 0) throw std::runtime_error("the model is no text recogniser");
    layer = layer->get_input_node_ptr(0);
  }
  return *layer;
}

void cut_classes(ov::Model& model, const Network::ClassPicker& pick) {
  const std::vector<std::string> key{"framework", "character"};
  const auto classes = pick(model.has_rt_info(key) ? model.get_rt_info<std::string>(key) : "");
  auto& bias = layer_before(*model.get_result(), "Add");
  keep_columns(bias, classes);
  keep_columns(layer_before(bias, "MatMul"), classes);
  model.validate_nodes_and_infer_types();
}

}  // namespace

struct Network::Compiled {
  ov::CompiledModel model;
  std::mutex mutex;
  // A request owns its working memory, so it is kept for the next call.
  std::vector<ov::InferRequest> idle;

  ov::InferRequest take() {
    const std::scoped_lock lock(mutex);
    if (idle.empty()) return model.create_infer_request();
    auto request = std::move(idle.back());
    idle.pop_back();
    return request;
  }

  void give_back(ov::InferRequest request) {
    const std::scoped_lock lock(mutex);
    idle.push_back(std::move(request));
  }
};

Network::Network(const std::filesystem::path& file, int threads, const ClassPicker& pick)
    : compiled_(std::make_unique<Compiled>()) {
  if (!std::filesystem::is_regular_file(file)) {
    throw std::runtime_error("the model " + file.string() + " is missing");
  }
  ov::Core runtime;
  try {
    const auto model = runtime.read_model(file.string());
    if (pick) cut_classes(*model, pick);
    compiled_->model = runtime.compile_model(
        model, "CPU",
        {ov::num_streams(threads),
         ov::inference_num_threads(threads),
         // The database and the server share these cores.
         ov::hint::enable_cpu_pinning(false),
         // The thresholds were set in f32, and a photo should read alike on every machine.
         ov::hint::inference_precision(ov::element::f32),
         // Kernels are compiled for each input shape. This many cover all the recognisers' widths,
         // and the detector's last dozen shapes at 4 MB each.
         {"CPU_RUNTIME_CACHE_CAPACITY", "500"}});
  } catch (const std::exception& error) {
    throw std::runtime_error("the model " + file.string() + " is unusable: " + error.what());
  }
}

Network::~Network() = default;

cv::Mat1f Network::run(const cv::Mat& image) const {
  const auto size = [](int count) { return static_cast<std::size_t>(count); };
  ov::Tensor input(ov::element::f32,
                   {1, size(image.channels()), size(image.rows), size(image.cols)});
  auto* values = input.data<float>();
  std::vector<cv::Mat> planes;
  planes.reserve(image.channels());
  for (int channel = 0; channel < image.channels(); ++channel) {
    planes.emplace_back(image.size(), CV_32F, values + channel * image.total());
  }
  cv::split(image, planes.data());

  auto request = compiled_->take();
  request.set_input_tensor(input);
  request.infer();
  auto output = request.get_output_tensor();
  const auto columns = static_cast<int>(output.get_shape().back());
  const auto rows = static_cast<int>(output.get_size()) / columns;
  cv::Mat1f result = cv::Mat1f(rows, columns, output.data<float>()).clone();
  compiled_->give_back(std::move(request));
  return result;
}

}  // namespace adapters::photo
